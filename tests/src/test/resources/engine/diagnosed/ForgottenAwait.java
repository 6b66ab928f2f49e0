import static dev.fermata.async.Async.*;
import static dev.fermata.generator.Generators.*;

import dev.fermata.async.*;
import dev.fermata.generator.*;
import java.util.*;
import java.util.concurrent.*;

class ForgottenAwait {
    static Object task(Task<Integer> task) {
        return async(() -> task); // error: this async body returns a ... Write await
    }

    static Object stage(CompletionStage<Integer> stage) {
        return async(() -> stage); // error: this async body returns a ... Write await
    }

    static AsyncBody<CompletableFuture<Integer>> stored() {
        return () -> CompletableFuture.completedFuture(1); // error: this async body returns a ... Write await
    }

    static AsyncFunction<Integer, Task<Integer>> function() {
        return Task::completed; // error: this async body returns a ... Write await
    }

    static Task<List<Task<Integer>>> tasksInsideAResultAreFine(Task<Integer> task) {
        return async(() -> List.of(task));
    }

    static Task<Promise<String>> soIsAPromiseToAnswer(AsyncChannel<Promise<String>> requests) {
        return async(() -> await(requests.receive()));
    }

    static Sequence<Task<Integer>> soIsYieldingOne(Task<Integer> task) {
        return sequence(g -> g.yield(task));
    }
}
