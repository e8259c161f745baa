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
import type { Player, PlayerState } from '../player/player.js';
import type { Moment } from '../player/playthrough.js';
import { icon, iconButton } from './widgets.js';

const SPEEDS = [0.25, 0.5, 1, 2, 4, 10];
/** The events at which a card changes state, or a run ends. */
const MARKED_EVENTS = /^(TOOL_CALL_(START|END|RESULT)|RUN_(FINISHED|ERROR))$/;
const MAX_MARKS = 120;

const PLAY_BUTTON: Record<PlayerState, [label: string, icon: string]> = {
  loading: ['Play', mdiPlay],
  paused: ['Play', mdiPlay],
  'your-turn': ['Play', mdiPlay],
  playing: ['Pause', mdiPause],
  ended: ['Replay', mdiReplay],
  failed: ['Replay', mdiReplay],
};

/** @param onPause Gets the moment at which the viewer pauses, or `undefined` when the story plays on. */
export function playbackControls(player: Player, onPause: (at?: number) => void): TemplateResult {
  const { state, position, length, playthrough, timeline } = player;
  const pauseAt = (at: number): void => {
    player.pause();
    void player.seek(at);
    onPause(playthrough.viewerTookOver ? undefined : player.position);
  };
  const toggle = (): void => {
    if (state === 'playing') return pauseAt(player.position);
    player.play();
    onPause();
  };
  const setSpeed = (event: Event): void => {
    player.speed = Number((event.target as HTMLSelectElement).value);
  };
  const [label, path] = PLAY_BUTTON[state];
  const moment = playthrough.moments.at(-1);

  return html`
    <fieldset class="playback" aria-label="Playback" data-state=${state} ?disabled=${!timeline}>
      <div class="timeline" style="--played: ${length && position / length}">
        <input
          type="range"
          aria-label="Moment"
          aria-valuetext="${position} of ${length}: ${moment?.title ?? 'start'}"
          max=${length}
          .value=${live(String(position))}
          @input=${(event: Event) => pauseAt((event.target as HTMLInputElement).valueAsNumber)}
        />
        <div class="marks">
          ${playthrough.viewerTookOver ? nothing : guard([timeline], () => marks(timeline))}
        </div>
      </div>
      <div class="keys">
        ${iconButton('Go to the start', mdiSkipPrevious, () => pauseAt(0))}
        ${iconButton('Step back', mdiChevronLeft, () => pauseAt(player.position - 1))}
        <button class="icon-button play" aria-label=${label} title=${label} @click=${toggle}>
          ${icon(path)}
        </button>
        ${iconButton('Step forward', mdiChevronRight, () => pauseAt(player.position + 1))}
        ${iconButton('Go to the end', mdiSkipNext, () => pauseAt(length))}
      </div>
      <p class="now">${caption(player)}</p>
      <span class="count">${position} / ${length}</span>
      <select aria-label="Speed" @change=${setSpeed}>
        ${SPEEDS.map((speed) => html`<option value=${speed} ?selected=${speed === player.speed}>${speed}×</option>`)}
      </select>
    </fieldset>
  `;
}

function caption({ state, playthrough, failure }: Player): TemplateResult | string {
  if (failure) return html`<span class="failure" role="alert">${failure.message}</span>`;
  if (state === 'loading') return 'Loading…';
  if (state === 'your-turn') return html`<b class="turn">Your turn</b> Use the chat, or press Play.`;
  if (state === 'ended' && playthrough.viewerTookOver)
    return 'You took over. Going back returns to the script.';
  const moment = playthrough.moments.at(-1);
  if (!moment) return 'Nothing has happened yet.';
  if (moment.kind === 'act') return html`<b>${moment.title}</b> ${moment.summary}`;
  return html`<code>${moment.title}</code> ${moment.summary}`;
}

function marks(timeline: readonly Moment[] = []): TemplateResult[] {
  const all = timeline.flatMap(({ kind, title }, index) => {
    if (kind === 'event' && !MARKED_EVENTS.test(title)) return [];
    const percent = (100 * (index + 1)) / timeline.length;
    return html`<i class=${kind} style="left: ${percent}%"></i>`;
  });
  return all.length > MAX_MARKS ? [] : all;
}
