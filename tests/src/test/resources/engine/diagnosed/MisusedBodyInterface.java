import static dev.fermata.async.Async.*;
import static dev.fermata.generator.Generators.*;

import dev.fermata.async.*;
import dev.fermata.generator.*;
import java.util.*;
import java.util.concurrent.*;

class MisusedBodyInterface {
    static class Named implements AsyncAction { // error: cannot be implemented ... as a lambda
        @Override public void run() {}
    }

    static GeneratorBody<Integer> anonymous() {
        Object innocent = new Object() {};
        return new GeneratorBody<>() { // error: cannot be implemented ... as a lambda
            @Override public void run(Yielder<Integer> g) {}
        };
    }

    interface Extending extends AsyncBody<Integer> {} // error: cannot be implemented ... as a lambda

    static Object serializable() {
        return (AsyncBody<Integer> & java.io.Serializable) () -> 1; // error: serializable ... Remove the cast
    }

    static void calls(AsyncBody<Integer> body, AsyncAction action, GeneratorBody<Integer> generator) throws Exception {
        body.run(); // error: cannot be called directly ... Pass it to
        action.run(); // error: cannot be called directly ... Pass it to
        generator.run(null); // error: cannot be called directly ... Pass it to
        Callable<Integer> reference = body::run; // error: cannot be called directly ... Pass it to
    }
}
