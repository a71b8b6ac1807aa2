/** `warn` is for what is not yet shown, `doubt` for what contradicts itself; only `bad` is a failure. */
export type Tone = "good" | "bad" | "warn" | "doubt" | "accent" | "neutral";

/** Classes for each tone, and its colour for SVG. */
export const TONES: Record<Tone, { text: string; fill: string; border: string; color: string }> = {
  good: { text: "text-good", fill: "bg-good-soft", border: "border-good/30", color: "var(--color-good)" },
  bad: { text: "text-bad", fill: "bg-bad-soft", border: "border-bad/30", color: "var(--color-bad)" },
  warn: { text: "text-warn", fill: "bg-warn-soft", border: "border-warn/30", color: "var(--color-warn)" },
  doubt: { text: "text-doubt", fill: "bg-doubt-soft", border: "border-doubt/30", color: "var(--color-doubt)" },
  accent: { text: "text-accent", fill: "bg-accent-soft", border: "border-accent/30", color: "var(--color-accent)" },
  neutral: { text: "text-muted", fill: "bg-subtle", border: "border-line", color: "var(--color-muted)" },
};
