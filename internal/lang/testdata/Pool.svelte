<script>
  let size = $state(0);

  const grow = () => size++;
  $: idleCount = conns.length;
</script>

{#if size < 3}<button onclick={grow}>More</button>{/if}
