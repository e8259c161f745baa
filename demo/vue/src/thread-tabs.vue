<!-- The app's own list of conversations. -->
<script setup lang="ts">
import { useAgent, useThreads } from 'copilot-chat-element/vue';

const { threads, open, create } = useThreads();
const { agent } = useAgent();
</script>

<template>
  <nav aria-label="Conversations">
    <button @click="create()">New conversation</button>
    <button
      v-for="{ id, title } in threads"
      :key="id"
      :aria-current="id === agent.threadId"
      @click="open(id)"
    >
      {{ title }}
    </button>
  </nav>
</template>
