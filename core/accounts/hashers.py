from django.contrib.auth.hashers import Argon2PasswordHasher


class SmallServerArgon2(Argon2PasswordHasher):
    """OWASP's Argon2id setting. At Django's 100 MB a hash, a class signing up at once would need gigabytes."""

    time_cost = 2
    memory_cost = 19 * 1024
    parallelism = 1
