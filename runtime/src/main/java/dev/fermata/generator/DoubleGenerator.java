package dev.fermata.generator;

import dev.fermata.generator.machine.DoubleMachine;
import java.util.PrimitiveIterator;

/** A {@link Generator} of unboxed {@code double}s. */
public sealed interface DoubleGenerator extends BaseGenerator<Double>, PrimitiveIterator.OfDouble
        permits DoubleMachine {
    /** As {@link Generator#current()}. */
    double current();
}
