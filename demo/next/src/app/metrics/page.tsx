import { Logo } from '@/components/logo';
import { METRICS } from '@/lib/metrics';

export default function Metrics() {
  return (
    <main className="sheet">
      <Logo />
      <h1>How the metrics are defined</h1>
      {Object.entries(METRICS).map(([name, { title, definition }]) => (
        <section key={name} id={name}>
          <h2>{title}</h2>
          <p className="muted">{definition}</p>
        </section>
      ))}
    </main>
  );
}
