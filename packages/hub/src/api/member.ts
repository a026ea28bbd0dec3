/** Whom a request is from: one user, in one org. */
export interface Member {
  user: { id: string; name: string; email: string };
  org: { id: string; name: string };
  /** Names the key, grant or sign-in that was used, for rate limits and logs. It is no secret. */
  credential: string;
}

/** The member that a request is from, or the response that turns it away. It is asked again while a stream is open. */
export type Authenticate = (request: Request) => Promise<Member | Response>;
