
# One task of an array: it counts the shard that its index picks from the arguments.
set -uo pipefail
shift "$SLURM_ARRAY_TASK_ID"
shard=$1

# Slurm sends USR1 shortly before the time limit. On TERM the count saves and exits.
counter=
is_out_of_time=
trap 'is_out_of_time=yes; kill -TERM "$counter"' USR1
trap 'kill -TERM "$counter"' TERM

echo "$(date): shard $shard/$shards starts on $(hostname)"
"$queenside" count "$n" --shard "$shard/$shards" --checkpoint "shards/$shard.checkpoint" \
  --backend "$backend" --threads "${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}" &
counter=$!
[[ $is_out_of_time ]] && kill -TERM "$counter"
# A signal ends the wait, and not the count.
while kill -0 "$counter" 2>/dev/null; do wait "$counter"; done
wait "$counter"
status=$?

if [[ $is_out_of_time && $status == 143 ]]; then
  echo "$(date): shard $shard/$shards is saved, and goes back into the queue"
  scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
fi
exit "$status"
