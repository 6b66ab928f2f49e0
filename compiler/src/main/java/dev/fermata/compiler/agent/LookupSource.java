package dev.fermata.compiler.agent;

import java.lang.invoke.MethodHandles;
import java.util.function.Supplier;

/** Loaded a second time, in a loader of its own, to be the only code to which the agent opens {@code java.lang}. */
public final class LookupSource implements Supplier<MethodHandles.Lookup> {
    /** Called by reflection. */
    public LookupSource() {}

    @Override
    public MethodHandles.Lookup get() {
        return MethodHandles.lookup();
    }
}
