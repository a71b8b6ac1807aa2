/** A Park-Miller generator, so that one seed gives the same programs on every machine. */
export class Random {
  private state: number;

  constructor(seed: number) {
    this.state = (Math.abs(seed) % 2_147_483_646) + 1;
  }

  below(limit: number): number {
    this.state = (this.state * 48_271) % 2_147_483_647;
    return Math.floor((this.state / 2_147_483_647) * limit);
  }

  chance(percent: number): boolean {
    return this.below(100) < percent;
  }

  pick<T>(choices: readonly T[]): T {
    const choice = choices[this.below(choices.length)];
    if (choice === undefined) throw new Error("There is nothing to pick from.");
    return choice;
  }
}
