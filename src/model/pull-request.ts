export interface PullRequest {
  number: number;
  url: string;
  state: 'draft' | 'open' | 'merged' | 'closed';
  checks: 'passing' | 'failing' | 'pending' | null;
}
