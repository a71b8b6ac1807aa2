/** Admonitions that only explain. A warning or a caution may well require something. */
export const EXPLAINS = /^(?:note|tip|hint|seealso|todo|rationale)$/;

/** What the extractor knows a note by. */
export const NOTE_OPENING = "Note: ";
