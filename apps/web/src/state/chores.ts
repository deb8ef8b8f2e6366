import { create } from 'zustand';

/** Something that the user has asked for and is waiting for. */
export interface Chore {
  id: number;
  text: string;
  cancel(this: void): void;
}

export const useChores = create<{ chores: Chore[] }>(() => ({ chores: [] }));
let nextId = 0;

/** Shows `text` while the work lasts, with a way to cancel it. Cancelled work gives nothing. */
export async function chore<Result>(
  text: string,
  work: (signal: AbortSignal, say: (text: string) => void) => Promise<Result>,
): Promise<Result | undefined> {
  const [controller, id] = [new AbortController(), nextId++];
  const cancel = () => controller.abort();
  useChores.setState(({ chores }) => ({ chores: [...chores, { id, text, cancel }] }));
  const say = (now: string) =>
    useChores.setState(({ chores }) => ({
      chores: chores.map((each) => (each.id === id ? { ...each, text: now } : each)),
    }));
  try {
    return await work(controller.signal, say);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    return undefined;
  } finally {
    useChores.setState(({ chores }) => ({ chores: chores.filter((each) => each.id !== id) }));
  }
}
