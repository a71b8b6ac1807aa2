import { z } from "zod";

export const annotationTypeSchema = z.enum(["implementation", "test", "exception", "todo"]);
export type AnnotationType = z.infer<typeof annotationTypeSchema>;

/** A quotation of a standard in the source, as Duvet writes them. */
export const annotationSchema = z.object({
  /** From the project's root. */
  file: z.string(),
  line: z.number().int(),
  /** Null where it is so written that its type cannot be told. `fault` says why. */
  type: annotationTypeSchema.nullable(),
  fault: z.string().optional(),
  /** `document#section` */
  target: z.string(),
  quote: z.string(),
  reason: z.string().optional(),
  ticket: z.string().optional(),
  /** For a test annotation: the test that it stands on or in, by its `sourceName`. */
  test: z.string().optional(),
});
export type Annotation = z.infer<typeof annotationSchema>;

/** Whether it can bind a test or record a deviation. One that cannot be read may have been meant to. */
export function isRule({ type }: Pick<Annotation, "type">): boolean {
  return type !== "implementation" && type !== "todo";
}
