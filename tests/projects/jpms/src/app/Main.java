package app;

import static dev.fermata.async.Async.async;
import static dev.fermata.async.Async.await;
import static dev.fermata.generator.Generators.intSequence;

import dev.fermata.async.Task;
import java.time.Duration;

public class Main {
    public static void main(String[] args) {
        Task<Integer> sum = async(() -> {
            int total = 0;
            for (int value : intSequence(g -> {
                g.yield(40);
                g.yield(2);
            })) {
                await(Task.delay(Duration.ofMillis(10)));
                total += value;
            }
            return total;
        });
        System.out.println(Main.class.getModule() + ": " + sum.join());
    }
}
