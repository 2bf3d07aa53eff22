/** Open the file if it is a saved one. False means that it is to be read as a table. */
export async function openSaved(_file: File): Promise<boolean> {
  return false;
}

/** Called once at start-up. `restore` is false when a link is being opened instead. */
export function keepSession(_restore: boolean): void {}
