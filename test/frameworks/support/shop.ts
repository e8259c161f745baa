import { listen } from '../../support/servers.js';

/** The service that the agents' tools call. It has one order, A1, and records what it is asked to do. */
export async function startShop() {
  const actions: string[] = [];
  const server = await listen((request, response) => {
    const [, action, id] = request.url!.split('/');
    actions.push(`${action} ${id}`);
    const order = { id, status: action === 'refund' ? 'refunded' : 'shipped' };
    response.writeHead(id === 'A1' ? 200 : 404).end(JSON.stringify(order));
  });
  return { ...server, actions };
}
