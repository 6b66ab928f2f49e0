package shop;

import static dev.fermata.generator.Generators.sequence;

import dev.fermata.generator.Sequence;
import lombok.Value;
import lombok.val;

@Value
public class Order {
    String item;
    int count;

    Sequence<String> parcels() {
        return sequence(g -> {
            val label = getItem();
            for (int parcel = 1; parcel <= getCount(); parcel++) {
                g.yield(label + " " + parcel);
            }
        });
    }

    public static void main(String[] args) {
        System.out.println(new Order("tea", 2).parcels().toList());
    }
}
