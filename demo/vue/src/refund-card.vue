<script setup lang="ts">
defineProps<{ args: { euros?: number }; result?: string; respond?: (answer: string) => void }>();
</script>

<template>
  <div class="card">
    <p>Refund of €{{ args.euros ?? '…' }} {{ result }}</p>
    <template v-if="respond">
      <button @click="respond('approved')">Approve</button>
      <button @click="respond('declined')">Decline</button>
    </template>
  </div>
</template>
