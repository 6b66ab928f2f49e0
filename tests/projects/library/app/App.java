import dev.fermata.async.Task;
import java.util.concurrent.CompletableFuture;
import numbers.Numbers;

public class App {
    public static void main(String[] args) {
        CompletableFuture<Integer> number = new CompletableFuture<>();
        Task<Integer> doubled = Numbers.doubled(number);
        number.complete(21);
        System.out.println(Numbers.squares().limit(3).toList() + " " + doubled.join());
    }
}
