package dev.fermata.generator;

import java.util.PrimitiveIterator;
import java.util.stream.LongStream;

/** A {@link Yielder} of unboxed {@code long}s. */
public interface LongYielder {
    /** As {@link Yielder#yield}. */
    void yield(long value) throws Exception;

    /** As {@link Yielder#yieldAll(Iterable)}. */
    void yieldAll(LongSequence values) throws Exception;

    /** As {@link Yielder#yieldAll(java.util.Iterator)}. */
    void yieldAll(PrimitiveIterator.OfLong values) throws Exception;

    /** As {@link Yielder#yieldAll(java.util.stream.Stream)}. */
    void yieldAll(LongStream values) throws Exception;
}
