/**
 * A log file's paths or values, by number. A writer numbers them with `numberOf`, and puts the new ones in its step's
 * line. They join `items` through `extend` when that line is read.
 */
export class Table<Item> {
  readonly items: Item[] = [];
  readonly #numbers = new Map<string, number>();
  #new: Item[] = [];

  numberOf(item: Item): number {
    // Filled only now, since readers never ask.
    while (this.#numbers.size < this.items.length)
      this.#numbers.set(JSON.stringify(this.items[this.#numbers.size]), this.#numbers.size);
    const text = JSON.stringify(item);
    if (!this.#numbers.has(text)) {
      this.#numbers.set(text, this.#numbers.size);
      this.#new.push(item);
    }
    return this.#numbers.get(text) as number;
  }

  takeNew(): Item[] | undefined {
    const added = this.#new;
    this.#new = [];
    return added.length > 0 ? added : undefined;
  }

  extend(items: Item[] = []): void {
    for (const item of items) this.items.push(item);
  }
}
