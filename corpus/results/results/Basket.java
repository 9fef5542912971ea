package results;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What a customer has picked. */
public class Basket {
    /** So many of one article. */
    public record Item(int article, int quantity, Price price, boolean isGift) {
        /** Returns the price multiplied by the quantity. */
        public Price subtotal() {
            return price.times(quantity);
        }
    }

    private final List<Item> items = new ArrayList<>();
    private int discount;

    public void add(int article, int quantity, int cents, boolean isGift) {
        items.add(new Item(article, quantity, new Price(cents), isGift));
    }

    public List<Item> getItems() {
        return List.copyOf(items);
    }

    public int getDiscount() {
        return discount;
    }

    public int size() {
        return items.size();
    }

    /** @return the previous discount */
    public int replaceDiscount(int discount) {
        int previous = this.discount;
        this.discount = discount;
        return previous;
    }

    /** @return true if an item was removed */
    public boolean drop(int article) {
        return items.removeIf(item -> item.article() == article);
    }

    /** Returns the total quantity of all items in this basket. */
    public long units() {
        return items.stream().mapToLong(Item::quantity).sum();
    }

    /** @return the sum of the prices of the items */
    public Price listPrice() {
        return items.stream().map(Item::price).reduce(new Price(0), Price::plus);
    }

    /** Returns the items, ordered by quantity, largest first. */
    public List<Item> byQuantity() {
        return items.stream().sorted(Comparator.comparingInt(Item::quantity).reversed()).toList();
    }

    /** Returns the items whose quantity is at least {@code least}. */
    public List<Item> bulk(int least) {
        return items.stream().filter(item -> item.quantity() >= least).toList();
    }

    /** @return the item with the given article, or an empty Optional if there is none */
    public Optional<Item> find(int article) {
        return items.stream().filter(item -> item.article() == article).findFirst();
    }

    /** Returns the first {@code n} items. */
    public List<Item> head(int n) {
        return items.stream().limit(Math.max(n, 0)).toList();
    }
}
