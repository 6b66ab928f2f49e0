import static dev.fermata.async.Async.*;
import static dev.fermata.generator.Generators.*;

import dev.fermata.async.*;
import dev.fermata.generator.*;
import java.util.*;
import java.util.concurrent.*;

class ErrorsInManyClasses {
    static Task<Integer> task;

    static class Fine {
        Task<Integer> body() {
            return async(() -> await(task));
        }
    }

    static class Nested {
        int first() throws Exception {
            return await(task); // error: await is outside an async body ... Wrap this code in async
        }
    }

    int second() throws Exception {
        return await(task); // error: await is outside an async body ... Wrap this code in async
    }
}

class SecondTopLevelClass {
    int third(Task<Integer> task) throws Exception {
        return await(task); // error: await is outside an async body ... Wrap this code in async
    }
}
