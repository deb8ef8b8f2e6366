import { gistOf } from '../../failure.ts';
import { bug, quoted } from '../bug.ts';
import { cannotTell, type Check } from '../check.ts';
import { DENIED, type Look, toldIn } from '../log.ts';
import { type Symptom, symptomCheck } from '../symptom.ts';

export function dialogsIn({ dialogs }: Look): Symptom[] {
  return dialogs.map((text) => ({
    ...bug('dialog', `The page stops with a dialog that says ${quoted(text)}`, { about: text }),
    gist: gistOf(text),
  }));
}

/** A dialog on the clean walk is how the page is meant to speak, and so is one that says that it cannot start. */
export const dialog: Check = {
  onVariant(walk, references) {
    const verdict = symptomCheck(dialogsIn).onVariant(walk, references);
    const couldNotStart = toldIn(walk).some(
      (told, index) => 'errorCode' in told && (told.errorCode === DENIED || index === 0),
    );
    const answersPress = walk.setbacks?.some((each) => each.errorCode && each.answersPress);
    return verdict.answer === 'bug' && (couldNotStart || answersPress)
      ? cannotTell('the dialog may answer a press, a refusal or a failed start')
      : verdict;
  },
};
