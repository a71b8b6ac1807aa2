import type { Budget } from "@/server/audit/demonstration-events";
import type { Usage } from "@/server/platform/model/records";
import { plural } from "@/server/platform/words";

const tokensOf = (usage?: Usage): number => (usage?.inputTokens ?? 0) + (usage?.outputTokens ?? 0);

/** What is left of a demonstration's time and tokens. */
export class Allowance {
  private readonly deadline: number;
  private spent = 0;

  constructor(private readonly budget: Budget) {
    this.deadline = performance.now() + budget.minutes * 60_000;
  }

  get seconds(): number {
    return (this.deadline - performance.now()) / 1000;
  }

  spend(usage: Usage): void {
    this.spent += tokensOf(usage);
  }

  /** Null while there is some of both. `running` is the turn under way. */
  whySpent(running?: Usage): string | null {
    const { minutes, tokens } = this.budget;
    if (this.seconds <= 0) return `the budget of ${plural(minutes, "minute")} is spent`;
    return this.spent + tokensOf(running) >= tokens ? `the budget of ${plural(tokens, "token")} is spent` : null;
  }
}
