/** Renders the engine's reports as text and as state diagrams. */
@NullMarked
package dev.fermata.compiler.explain;

import org.jspecify.annotations.NullMarked;
