/** The command line: {@code run}, {@code compile} and {@code explain}. */
@NullMarked
package dev.fermata.compiler.cli;

import org.jspecify.annotations.NullMarked;
