import static dev.fermata.async.Async.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fermata.async.*;
import java.lang.ref.WeakReference;

public class LongLoops {
    static Promise<Integer> next;

    public static void main(String[] args) {
        Task<Long> task = async(() -> {
            long sum = 0;
            for (int i = 0; i < 1_000_000; i++) sum += await(Task.completed(1));
            for (int i = 0; i < 1_000_000; i++) sum += await((next = new Promise<>()).task());
            return sum;
        });
        WeakReference<Task<Integer>> firstAwaited = new WeakReference<>(next.task());
        for (int i = 1; i < 1_000_000; i++) next.complete(2);
        System.gc();
        assertThat(firstAwaited.get()).isNull();
        next.complete(2);
        assertThat(task.join()).isEqualTo(3_000_000);
    }
}
