import { newDatabase } from "./postgres";

process.env.DATABASE_URL = await newDatabase();
