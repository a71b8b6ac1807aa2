import { configJsonSchema } from "@/server/projects/config/json-schema";

export function schemaText(): string {
  return `${JSON.stringify(configJsonSchema(), null, 2)}\n`;
}

export function schemaCommand(): void {
  process.stdout.write(schemaText());
}
