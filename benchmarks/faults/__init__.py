"""Kill the server again and again under a busy school, and look for anything lost or doubled.

Each kind of actor has a file. It notes in a ledger what its clients sent and what they saw
confirmed, and its `stored` reads the same facts back from the database for the ledger to judge.
"""
