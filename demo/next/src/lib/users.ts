export interface User {
  id: string;
  name: string;
  role: string;
}

/** Anyone can sign in as one of these. A real app asks its identity provider instead. */
export const USERS: User[] = [
  { id: 'ada', name: 'Ada Okafor', role: 'Finance' },
  { id: 'ben', name: 'Ben Larsen', role: 'Marketing' },
];
