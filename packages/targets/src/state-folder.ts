import envPaths from 'env-paths';

/** For what outlives a run, and belongs to no project. */
export function stateFolder(): string {
  return process.env.WAYFIELD_STATE_DIR || envPaths('wayfield', { suffix: '' }).data;
}

export const STATE_FOLDER_REMEDY = 'Set WAYFIELD_STATE_DIR to a folder that you can write to';
