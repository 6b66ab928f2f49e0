import static dev.fermata.async.Async.*;
import static dev.fermata.generator.Generators.*;

import dev.fermata.async.*;
import dev.fermata.generator.*;
import java.util.*;
import java.util.concurrent.*;

class EscapingYielder {
    static Object kept;

    static void take(Object anything) {}

    static Sequence<Object> uses(boolean flag) {
        return sequence(g -> {
            g.yield(1);
            take(g); // error: only as the receiver ... g.yieldAll
            kept = g; // error: only as the receiver ... g.yieldAll
            Object[] array = {g}; // error: only as the receiver ... g.yieldAll
            var alias = g; // error: only as the receiver ... g.yieldAll
            g.hashCode(); // error: only as the receiver ... g.yieldAll
            g.yield(g); // error: only as the receiver ... g.yieldAll
            take("text " + g); // error: only as the receiver ... g.yieldAll
            if (g == kept) return; // error: only as the receiver ... g.yieldAll
            Runnable captures = () -> take(g); // error: only as the receiver ... g.yieldAll
        });
    }

    static DuplexGenerator<Integer, Integer, Object> returned() {
        return duplex(g -> g); // error: only as the receiver ... g.yieldAll
    }

    static Sequence<Integer> passedByAReference(List<Object> list) {
        return sequence(list::add); // error: g would be passed to add ... Write the body as a lambda
    }

    static IntSequence unboxed() {
        return intSequence(g -> take(g)); // error: only as the receiver ... g.yieldAll
    }

    static AsyncSequence<Integer> inAnAsyncSequence() {
        return asyncSequence(g -> take(g)); // error: only as the receiver ... g.yieldAll
    }
}
