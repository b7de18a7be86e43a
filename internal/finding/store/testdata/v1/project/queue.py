class Queue:
    def drain(self, jobs):
        for job in jobs:
            job.run(("now",))
        return len(jobs)
