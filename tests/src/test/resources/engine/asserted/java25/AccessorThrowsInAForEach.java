import static dev.fermata.generator.Generators.*;
import static org.assertj.core.api.Assertions.*;

import dev.fermata.generator.*;
import java.util.*;

// The handler that makes a MatchException stands after the loops.
public class AccessorThrowsInAForEach {
    static final List<String> closed = new ArrayList<>();

    record Broken(int x) {
        public int x() {
            throw new IllegalStateException();
        }
    }

    static Sequence<Object> broken(String name) {
        return sequence(g -> {
            try {
                g.yield(new Broken(1));
            } finally {
                closed.add(name);
            }
        });
    }

    static int inAMethod(Object before) {
        if (before instanceof Broken(int x)) return x;
        for (Object outer : broken("outer")) {
            for (Object inner : broken("inner")) {
                if (inner instanceof Broken(int x)) return x;
            }
        }
        return 0;
    }

    static Sequence<Integer> inABody() {
        return sequence(g -> {
            try {
                for (Object value : broken("in a body")) {
                    g.yield(0);
                    if (value instanceof Broken(int x)) g.yield(x);
                }
            } catch (MatchException e) {
                g.yield(closed.size());
            }
        });
    }

    public static void main(String[] args) {
        assertThatExceptionOfType(MatchException.class).isThrownBy(() -> inAMethod(""));
        assertThat(closed).containsExactly("inner", "outer");
        assertThat(inABody().toList()).containsExactly(0, 3);
    }
}
