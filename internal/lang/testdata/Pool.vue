<template>
  <!-- <script>function notThis() {}</script> -->
  <button @click="redial">It's {{ size }}</button>
</template>

<script lang="ts">
export default { methods: { close() {} } }
</script>

<script setup lang="ts" generic="T extends Map<string, number>">
// Dials again.
async function redial(host: string): Promise<void> {}
</script>

<style>
a { color: red }
</style>
