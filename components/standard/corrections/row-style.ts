export const ROW = "flex flex-wrap items-center gap-x-2 gap-y-2 px-4 py-2.5 wrap-anywhere";
export const BODY = "flex min-w-0 flex-1 basis-72 flex-col gap-1";
