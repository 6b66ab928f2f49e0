/** The engine: a pure function from class bytes to class bytes. Start at {@link dev.fermata.compiler.engine.Engine}. */
@NullMarked
package dev.fermata.compiler.engine;

import org.jspecify.annotations.NullMarked;
