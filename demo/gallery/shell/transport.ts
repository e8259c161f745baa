import {
  mdiChevronLeft,
  mdiChevronRight,
  mdiPause,
  mdiPlay,
  mdiReplay,
  mdiSkipNext,
  mdiSkipPrevious,
} from '@mdi/js';
import { html, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { live } from 'lit/directives/live.js';
import type { Player } from '../player/player.js';
import type { Moment } from '../player/take.js';
import { icon, iconButton } from './widgets.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 10];
/** The events at which a card changes state, or a run ends. */
const LANDMARK = /^(TOOL_CALL_(START|END|RESULT)|RUN_(FINISHED|ERROR))$/;
const MOST_MARKS = 120;

/** The player's controls. `onHold` hears where the viewer holds the story, or `undefined` when it plays on. */
export function transport(player: Player, onHold: (at?: number) => void): TemplateResult {
  const { state, position, length, take, timeline } = player;
  const hold = (at: number): void => {
    player.pause();
    void player.seek(at);
    onHold(take.offScript ? undefined : player.position);
  };
  const toggle = (): void => {
    if (state === 'playing') return hold(player.position);
    player.play();
    onHold();
  };
  const [label, path] =
    state === 'playing' ? ['Pause', mdiPause] : state === 'ended' ? ['Replay', mdiReplay] : ['Play', mdiPlay];
  const moment = take.moments.at(-1);

  return html`
    <fieldset class="transport" aria-label="Playback" data-state=${state} ?disabled=${state === 'loading'}>
      <div class="timeline" style="--played: ${length && position / length}">
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext="${position} of ${length}: ${moment?.title ?? 'start'}"
          max=${length}
          .value=${live(String(position))}
          @input=${(event: Event) => hold((event.target as HTMLInputElement).valueAsNumber)}
        />
        <div class="marks">${take.offScript ? nothing : guard([timeline], () => marks(timeline))}</div>
      </div>
      <div class="keys">
        ${iconButton('Go to the start', mdiSkipPrevious, () => hold(0))}
        ${iconButton('Step back', mdiChevronLeft, () => hold(player.position - 1))}
        <button class="icon-button play" aria-label=${label} title=${label} @click=${toggle}>
          ${icon(path)}
        </button>
        ${iconButton('Step forward', mdiChevronRight, () => hold(player.position + 1))}
        ${iconButton('Go to the end', mdiSkipNext, () => hold(length))}
      </div>
      <p class="now">${caption(player)}</p>
      <span class="count">${position} / ${length}</span>
      <select
        aria-label="Speed"
        @change=${(event: Event) => (player.speed = Number((event.target as HTMLSelectElement).value))}
      >
        ${SPEEDS.map((speed) => html`<option value=${speed} ?selected=${speed === player.speed}>${speed}×</option>`)}
      </select>
    </fieldset>
  `;
}

function caption({ state, take, failure }: Player): TemplateResult | string {
  if (failure) return html`<span class="failure" role="alert">${failure.message}</span>`;
  if (state === 'loading') return 'Loading…';
  if (state === 'your-turn') return html`<b class="turn">Your turn</b> Use the chat, or press Play.`;
  if (state === 'ended' && take.offScript) return 'You took over. Going back returns to the script.';
  const moment = take.moments.at(-1);
  if (!moment) return 'Nothing has happened yet.';
  return moment.act ? html`<b>${moment.title}</b>` : html`<code>${moment.title}</code> ${moment.summary}`;
}

function marks(timeline: readonly Moment[]): TemplateResult[] {
  const all = timeline.flatMap(({ act, title }, index) =>
    act || LANDMARK.test(title)
      ? html`<i class=${act ? 'act' : ''} style="left: ${(100 * (index + 1)) / timeline.length}%"></i>`
      : [],
  );
  return all.length > MOST_MARKS ? [] : all;
}
