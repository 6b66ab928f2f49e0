package numbers;

import static dev.fermata.async.Async.async;
import static dev.fermata.async.Async.await;
import static dev.fermata.generator.Generators.sequence;

import dev.fermata.async.Task;
import dev.fermata.generator.Sequence;
import java.util.concurrent.CompletionStage;

public final class Numbers {
    private Numbers() {}

    public static Sequence<Integer> squares() {
        return sequence(g -> {
            for (int n = 1; ; n++) {
                g.yield(n * n);
            }
        });
    }

    public static Task<Integer> doubled(CompletionStage<Integer> number) {
        return async(() -> 2 * await(number));
    }
}
