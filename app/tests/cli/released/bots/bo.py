input()
print("z9", flush=True)
