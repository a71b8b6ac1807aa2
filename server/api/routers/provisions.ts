import { router } from "./trpc";

export const provisionsRouter = router({});
