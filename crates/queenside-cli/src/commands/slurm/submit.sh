
# Submits the shards that are not finished, and a job that merges them all. Run it again at any time.
set -euo pipefail
cd -- "$(dirname -- "$0")"
mkdir -p shards logs

queued=$(squeue --noheader --user="$(id -u)" --format=%F)
if [[ -s jobs.txt ]] && grep -qFxf jobs.txt <<<"$queued"; then
  echo "Some jobs of this count are still queued or running; jobs.txt has their numbers." >&2
  exit 1
fi
: >jobs.txt

if compgen -G 'shards/*.checkpoint' >/dev/null; then
  missing=$("$queenside" merge --missing shards)
else
  missing=$(seq "$shards")
fi
read -r -d '' -a missing <<<"$missing" || true

# Prints the job's number.
submit() {
  local job
  job=$(sbatch --parsable --open-mode=append "$@") || return
  echo "${job%%;*}" | tee -a jobs.txt
}

# An array's indices must stay below MaxArraySize, so each task picks its shard from the arguments.
config=$(scontrol show config)
most=$(awk '
  $1 == "MaxArraySize" { most = $3 }
  match($0, /max_array_tasks=[0-9]+/) { tasks = substr($0, RSTART + 16, RLENGTH - 16) + 0 }
  END { if (most == "" || most > 10000) most = 10000; print tasks && tasks < most ? tasks : most }' <<<"$config")
if ((most < 1)); then
  echo "This cluster allows no job arrays." >&2
  exit 2
fi

arrays=
for ((first = 0; first < ${#missing[@]}; first += most)); do
  some=("${missing[@]:first:most}")
  job=$(submit --job-name="queenside-$n" --output=logs/%A_%a.log "${task_options[@]}" \
    --array="0-$((${#some[@]} - 1))" task.sh "${some[@]}")
  echo "Job $job counts ${#some[@]} of the $shards shards."
  arrays+=:$job
done

# It follows the tasks however they end, and says which shards are missing if any are.
job=$(submit --job-name="queenside-$n-merge" --output=logs/merge.log "${merge_options[@]}" \
  ${arrays:+"--dependency=afterany$arrays"} merge.sh)
echo "Job $job merges them into total.txt, and logs/merge.log will say if it cannot."
