export interface FileEntry {
  /** Relative to the workspace, with forward slashes. */
  path: string;
  kind: 'scenario' | 'world' | 'trace' | 'track' | 'pack' | 'pin';
  sizeBytes: number;
  /** ISO 8601. */
  modified: string;
}

/** How a user starts Wayfield in the workspace's folder. */
export interface Launch {
  program: string[];
  shell: 'posix' | 'powershell';
}

/** The answer to `GET /api/workspace`. */
export interface WorkspaceListing {
  /** Tells the folder from any other, one of the same name included. */
  id: string;
  /** The folder's name, for the title bar. */
  name: string;
  files: FileEntry[];
  bundledWorlds: string[];
  launch: Launch;
}

/** A request for a file that has this header is refused unless it holds the workspace's id. */
export const WORKSPACE_HEADER = 'Wayfield-Workspace';
