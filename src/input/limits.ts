/** Bounds on input, far above real use, so that a runaway file is refused at once. They are stated in docs/check.md. */
export const MAX_FILE_MEGABYTES = 256;
export const MAX_DEPTH = 200;
/** Lines and commas in one document, which may be a List of many objects. */
export const MAX_DOCUMENT_ENTRIES = 5_000_000;
/** Values that aliases add to one file. */
export const MAX_ALIASED_VALUES = 5_000_000;
/** One run of Kustomize or Helm. */
export const MAX_BUILD_SECONDS = 120;
/** Applications and Kustomizations that deliver one another. */
export const MAX_UNIT_DEPTH = 20;
