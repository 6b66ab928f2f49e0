package dev.fermata.generator;

import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** A {@link Yielder} of unboxed {@code int}s. */
public interface IntYielder {
    /** As {@link Yielder#yield}. */
    void yield(int value) throws Exception;

    /** As {@link Yielder#yieldAll(Iterable)}. */
    void yieldAll(IntSequence values) throws Exception;

    /** As {@link Yielder#yieldAll(java.util.Iterator)}. */
    void yieldAll(PrimitiveIterator.OfInt values) throws Exception;

    /** As {@link Yielder#yieldAll(java.util.stream.Stream)}. */
    void yieldAll(IntStream values) throws Exception;
}
