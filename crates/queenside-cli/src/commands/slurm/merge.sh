
# Writes total.txt if every shard is finished.
set -euo pipefail
rm -f total.txt
total=$("$queenside" merge shards)
echo "$total" >total.txt
echo "$(date): n = $n has $total solutions"
