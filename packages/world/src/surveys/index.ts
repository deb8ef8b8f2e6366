export {
  type Aliases,
  anonymized,
  hasRealAddresses,
  isSurveyed,
  surveyedOnly,
} from './anonymize.ts';
export { summarizeSurvey } from './census.ts';
export type { Finding } from './findings.ts';
export { SurveyReader } from './survey-reader.ts';
export { checkSurveyCount } from './limits.ts';
export { roleOfFile } from './read-survey.ts';
