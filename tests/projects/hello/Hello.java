import static dev.fermata.async.Async.async;
import static dev.fermata.async.Async.await;
import static dev.fermata.generator.Generators.sequence;

import dev.fermata.async.Task;
import dev.fermata.generator.Sequence;
import java.time.Duration;

class Hello {
    Sequence<String> words() {
        return sequence(g -> {
            g.yield("Hello");
            g.yield("Fermata");
        });
    }

    Task<String> greeting() {
        return async(() -> {
            await(Task.delay(Duration.ofMillis(50)));
            return String.join(", ", words());
        });
    }

    void main() {
        IO.println(greeting().join());
    }
}
