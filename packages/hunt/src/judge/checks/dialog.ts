import { gistOf } from '../../failure.ts';
import { bug, quoted } from '../bug.ts';
import { cannotTell, type Check } from '../check.ts';
import { type Look, toldIn } from '../log.ts';
import { type Symptom, symptomCheck } from '../symptom.ts';

const DENIED = 1;

export function dialogsIn({ dialogs }: Look): Symptom[] {
  return dialogs.map((text) => ({
    ...bug('dialog', `The page stops with a dialog that says ${quoted(text)}`, { about: text }),
    gist: gistOf(text),
  }));
}

/** A dialog on the clean walk is how the page is meant to speak, and so is one after a refusal. */
export const dialog: Check = {
  onVariant(walk, references) {
    const verdict = symptomCheck(dialogsIn).onVariant(walk, references);
    const wasRefused = toldIn(walk).some(
      (told) => 'errorCode' in told && told.errorCode === DENIED,
    );
    return verdict.answer === 'bug' && wasRefused
      ? cannotTell('the dialog may answer a refusal')
      : verdict;
  },
};
