import static dev.fermata.async.Async.*;
import static dev.fermata.generator.Generators.*;

import dev.fermata.async.*;
import dev.fermata.generator.*;
import java.util.*;
import java.util.concurrent.*;

class ForeignYielder {
    static Sequence<Integer> parameter(Yielder<Integer> other) {
        return sequence(g -> {
            other.yield(1); // error: outside the body that its g belongs to ... own g
        });
    }

    static Task<Void> inAnAsyncBody(Yielder<Integer> other) {
        return async(() -> {
            other.yield(1); // error: async body cannot yield ... asyncSequence
        });
    }

    static Sequence<Integer> outerOne() {
        return sequence(outer -> {
            Sequence<Integer> nested = sequence(inner -> {
                outer.yield(1); // error: outside the body that its g belongs to ... own g
            });
            outer.yieldAll(nested);
        });
    }
}
