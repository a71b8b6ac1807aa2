import { expect, it } from "vitest";
import { z } from "zod";
import { describeEvent } from "./describe";
import { auditEventSchema, type AuditEvent } from "./events";

type Shape = z.core.JSONSchema.JSONSchema;

/** A value that fits a schema, so that a new kind of event is tested with no fixture of its own. `turn` picks among choices. */
function sampleOf(shape: Shape, turn: number): unknown {
  const pick = <T>(choices: T[]): T => choices[turn % choices.length]!;
  const choices = shape.oneOf ?? shape.anyOf;
  if (choices) return sampleOf(pick(choices), turn);
  if ("const" in shape) return shape.const;
  if (shape.enum) return pick(shape.enum);
  switch (Array.isArray(shape.type) ? pick(shape.type) : shape.type) {
    case "object":
      return Object.fromEntries(
        Object.entries(shape.properties ?? {}).map(([key, each]) => [key, sampleOf(each as Shape, turn)]),
      );
    case "array":
      return [sampleOf((shape.items ?? {}) as Shape, turn)];
    case "integer":
    case "number":
      return turn;
    case "boolean":
      return pick([true, false]);
    case "null":
      return null;
    default:
      return "Word";
  }
}

const TURNS = [0, 1, 2, 3, 4, 5, 6, 7];

it.each(auditEventSchema.options.map((schema) => ({ kind: schema.shape.kind.value, schema })))(
  "$kind reads as a sentence",
  ({ schema }) => {
    const shape = z.toJSONSchema(schema, { unrepresentable: "any" });
    for (const turn of TURNS) {
      const { sentence } = describeEvent(sampleOf(shape, turn) as AuditEvent);
      // Some sentences end in, or are, a message that the event carries.
      expect(sentence).toMatch(/^[A-Z].*\.$|Word$/);
      expect(sentence).not.toMatch(/undefined|NaN|\[object/);
    }
  },
);
