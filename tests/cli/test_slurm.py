"""simrob batch --slurm, on a real Slurm of one node. It needs root, and `unshare -n`."""
import os
import signal
import socket
import subprocess
import unittest

from program import wait_until
from test_batch import BatchTest

CONFIGURATION = """ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser=root
AuthInfo=socket={home}/munge.socket
StateSaveLocation={home}
SlurmdSpoolDir={home}
SlurmctldPidFile={home}/slurmctld.pid
SlurmdPidFile={home}/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName={host} NodeAddr=127.0.0.1 CPUs=2
PartitionName=all Nodes=ALL Default=YES
"""


@unittest.skipUnless(os.environ.get("SIMROB_TEST_SLURM"), "`./dev test-slurm` runs this")
class Slurm(BatchTest):
    def setUp(self):
        super().setUp()
        self.assertEqual([name for _, name in socket.if_nameindex()], ["lo"], "run this under `unshare -n`")
        subprocess.run("ip link set lo up && ip address replace 127.0.0.2/8 dev lo", shell=True, check=True)
        home = self.folder / "slurm"
        self.write("slurm/slurm.conf", CONFIGURATION.format(home=home, host=socket.gethostname().split(".")[0]))
        self.environment["SLURM_CONF"] = str(home / "slurm.conf")
        (home / "munge.key").write_bytes(os.urandom(64))
        self.daemon("munged", "--foreground", "--force", f"--socket={home}/munge.socket",
                    *(f"--{kind}-file={home}/munge.{kind}" for kind in ("key", "pid", "seed")))
        wait_until((home / "munge.socket").exists)
        self.daemon("slurmctld", "-D")
        self.daemon("slurmd", "-D")
        wait_until(lambda: "idle" in self.ask("sinfo"))

    def daemon(self, *command):
        process = subprocess.Popen(command, env=self.environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.terminate)

    def ask(self, *command):
        return subprocess.run(command, env=self.environment, capture_output=True, text=True).stdout

    def test_a_cancelled_array_is_finished_by_the_next_and_equals_a_local_run(self):
        batch = ("batch", "parking", "--seeds", "1..100", "--sweep", "noise=1,3")
        on_slurm = (*batch, "--slurm", "--tasks", "4", "--out", "cluster.db")
        waiting = self.start(*on_slurm)
        wait_until(lambda: self.stored("cluster.db.shards/0.db") > 0)
        waiting.send_signal(signal.SIGINT)
        waiting.wait(60)
        self.ask("scancel", "--name=simrob")

        submitted = int(self.simrob(*on_slurm).stderr.split("submitted ")[1].split()[0])
        self.assertTrue(0 < submitted < 200, submitted)
        self.assertNotIn("submitted", self.simrob(*on_slurm).stderr)
        self.assertFalse((self.folder / "cluster.db.shards").exists())
        self.simrob(*batch, "--out", "local.db")
        self.assertEqual(self.export("cluster.db"), self.export("local.db"))
        self.assertIn("--sbatch", self.simrob(*batch, "--slurm", "--sbatch=--partition=none", "--out", "b.db",
                                              status=4).stderr)
