import { PGlite } from '@electric-sql/pglite';
import { Pool } from 'pg';
import { SCHEMA } from './schema';

interface Database {
  query(sql: string, values: unknown[]): Promise<{ rows: unknown[] }>;
}

async function openServer(connectionString: string): Promise<Database> {
  const pool = new Pool({ connectionString });
  // Without a listener, an idle connection that breaks would end the process.
  pool.on('error', console.error);
  await pool.query(SCHEMA);
  return pool;
}

/** PGlite is PostgreSQL inside this process. Only one process can use its folder. */
async function openEmbedded(): Promise<Database> {
  const database = new PGlite('.data');
  await database.exec(SCHEMA);
  return database;
}

// Next loads this module once for each bundle, and again after each edit. All copies share one database.
const shared = globalThis as { database?: Promise<Database> };

function getDatabase(): Promise<Database> {
  const url = process.env.DATABASE_URL;
  shared.database ??= (url ? openServer(url) : openEmbedded()).catch((error) => {
    shared.database = undefined;
    throw error;
  });
  return shared.database;
}

export async function query<Row>(sql: string, ...values: unknown[]): Promise<Row[]> {
  const database = await getDatabase();
  const { rows } = await database.query(sql, values);
  return rows as Row[];
}
