'use client';

import { useEffect } from 'react';

/**
 * Reloads this tab when another one signs out, or signs in as someone else. Tabs share the cookie, so the
 * chat would otherwise save what one user types into the next user's account.
 */
export function SessionSync({ userId }: { userId?: string }) {
  useEffect(() => {
    const channel = new BroadcastChannel('session');
    channel.postMessage({ userId });
    channel.onmessage = ({ data }) => {
      if (userId && data.userId !== userId) location.reload();
    };
    return () => channel.close();
  }, [userId]);
  return null;
}
